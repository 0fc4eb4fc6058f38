# A kit with no cards of its own, which stands for a bought box. It needs retail.side.
expansion_of: retail
booklet:
  easy: 0
  standard: 0
  hard: 0
