# 24 more note sheets for your kit.
expansion_of: output
more: note-sheets
notes:
  copies: 24
