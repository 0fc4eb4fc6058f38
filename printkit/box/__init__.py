"""What an owner has, what they ask for, and the plan of what to make."""
