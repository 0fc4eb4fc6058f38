# One more set of punch cards for your kit. punch.sets says how many sets you want in all.
expansion_of: output
more: punch-cards
