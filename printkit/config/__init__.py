"""What a user types, in files and with --set, read into settings that know their lines."""
