# Every printed word. To translate, copy this file, change the right-hand sides, and name it under 'language'.
# Keep what is in {braces}. ▲ ■ ● are drawn as the digits' shapes.
# A translation also needs 'captions', for the words on the standard cards: see fr.yaml.
about: English
text:
  game: Turing Machine
  unofficial: an unofficial, home-made copy
  players: "For 1 to 4 players"
  tagline: "Ask the machine. Crack the code."
  cover_rules: "Rules and puzzles"

  # Names of the parts
  start_here: Start here
  punch_cards: Punch cards
  verification_cards: Verification cards
  criteria_cards: Criteria cards
  criteria_card: "Criteria card"
  note_sheets: Note sheets
  machine_tile: Machine tile
  player_aids: Player aids
  letter_markers: Letter markers
  tray: Punch cards
  tray_title: Tray
  cradle: Cradle
  card_box: Card box
  booklet: Puzzle booklet
  proof_card: Proof card
  reprint: Replacement cards

  # On every page
  page_title: "{title} · sheet {sheet} of {sheets}"
  page_number: "{title} · page {page} of {pages}"
  page_back: "{title} · back"
  page_advice: "{length} mm · {paper} · print at 100%"
  page_paper: "{paper} paper"
  page_flip: "Against a light, the dot must lie at the ring. If not, flip the other way."

  # On the parts
  verification_face: Verification card · keep this side face down
  retail_size: "for a bought box, {side} mm"
  criteria_one: The verifier tests just one of these.
  criteria_overlap: "The verifier checks only one of these, and ignores the rest. A {tick} doesn’t tell you which one."
  notes_name: Name
  notes_puzzle: Puzzle
  notes_code: My code
  notes_binding: staple or glue here
  glue: glue
  cut_out: cut this out
  tray_note: Glue the dividers {pocket} mm apart, with 2 nearest the front. Each stands before its cards.
  tray_step: "Glue each pocket behind the last, {step} mm higher."
  tray_leg: "Glue this to the back of pocket 5, level with its top. Fold the wings forward."
  marker_1: "Cut out each marker, and cut along its two short lines to make three prongs."
  marker_2: "Push it onto the middle of a Verification card’s top edge: the middle prong under the card, the others over it."
  marker_3: "Leave it on for the whole game. To use the cradle, stand the letter up along the dashed line."
  cradle_use_1: "Cut out the window and the two solid sides of the little key. Fold up the walls, printed side out, and glue the tabs outside. Stand the key up inside."
  cradle_use_2: "Drop the punch cards in face down, with their clipped corners at the key."
  cradle_use_3: "Lay the Verification card on them, grid down, with its colored corner there too. Hold it all, turn it over, and read."

  start_1: "Measure the ruler on this sheet. If it is off, print at 100%, or run printkit calibrate."
  start_2: "Cut out the proof card from its grid side. On a punch card, cut the openings before the outline."
  start_trimmed: "Let the machine cut these sheets."
  start_folded: "Fold the proof card on its dashed line, print outward, and glue it shut."
  start_3: "Stack the punch cards for {first} on it, clipped corners on the colored one. You must read {first}. Then try {last}."
  start_4: "Turn it over: its title must be upright, and no code may show through. If one does, use heavier card."
  film_title: "Punch cards, on film"
  film_face_up: "Face up"
  film_cutting: "Cut out the proof card from its grid side. Cut the film’s punch cards along the edge of the black, and nothing else."
  film_test: "Lay the black of one punch card over these: {tick} {cross} {tick} {cross}. If you can tell them apart, print the film darker."
  start_retail_1: "Measure the ruler on this sheet. If it is off, print at 100%. Cut out the proof card."
  start_retail_2: "Lay your own punch cards on it, with their windows on the three shapes. Try {codes}: each must show its own code."
  start_retail_3: "If the card is too large or too small, correct retail.side, now {side}."
  start_retail_4: "If the codes lie outside their holes, toward the edges, set retail.columns below {columns}. If they lie toward the middle, set it above."

  lookup: Asking
  lookup_1: Stack your three punch cards with the clipped corners together.
  lookup_2: "Slide the stack face down under the Verification card, with the clipped corner under the colored one."
  lookup_3: "Square the edges, and turn both over. The colored corner must show. A stop sign there means that they lie wrong."
  lookup_4: "Read the one hole. {tick} means that your proposal meets the hidden rule, {cross} that it doesn't."
  round: A round
  round_1: "Propose. Write three digits ▲ ■ ●, each 1 to 5. They stay the same for the whole round."
  round_2: "Ask. Put your proposal to up to three verifiers, one after another. Write down every answer."
  round_3: "Deduce. Cross off the options and the digits that the answers rule out."
  round_4: "Show thumbs, all at once. Up claims the code, down plays another round."
  winning: Winning
  winning_1: To claim, write your code and check it in secret.
  winning_2: Of those who are right, whoever asked the fewest questions wins. Ties share the win.
  winning_3: A wrong claim puts you out. The last player left wins.
  winning_4: Alone or as a team, find the code within the puzzle's par.

  # In formulas
  formula_even: "{a} even"
  formula_odd: "{a} odd"
  formula_prime: "{a} prime"
  formula_even_digit: even
  formula_odd_digit: odd
  formula_prime_digit: prime
  formula_is_not: not
  formula_and: "{a} and {b}"
  formula_both: "{a} and {b}"
  formula_or: "{a} or {b}"
  formula_not: not {a}
  formula_no: no {a}
  formula_neither: neither {a} nor {b}
  formula_is_neither: "{a} is neither {b} nor {c}"
  formula_is_none_of: "{a} is none of {b}"
  formula_xor: "either {a} or {b} but not both"
  formula_if: "if {a} then {b}"
  formula_if_else: "if {a} then {b} else {c}"
  formula_all: "every digit {a}"
  formula_any: "some digit {a}"
  formula_neighbors: "neighbors with {a}"
  formula_any_two: "{a} for some two digits"
  formula_no_two: "{a} for no two digits"
  formula_sum_of: "sum of {a}"
  formula_decimal_mark: "."
  formula_left: "left"
  formula_right: "right"
  formula_average: "average"
  formula_otherwise: "none of the others"
  formula_count: number of {a}
  formula_times: "{n} {a}"
  formula_zero: "zero"
  formula_one: "one"
  formula_two: "two"
  formula_three: "three"
  formula_in_a_row: "{n} in a row {a}"
  formula_none_in_a_row: "no two in a row {a}"
  formula_at_least: at least {n} {a}
  formula_at_most: at most {n} {a}
  formula_more: more {a} than {b}
  formula_multiple: "{a} multiple of {b}"
  formula_no_multiple: "{a} not a multiple of {b}"
  formula_mod: "{a} mod {b}"
  formula_divided: "{a} ÷ {b} rounded down"
  formula_min: min {a}
  formula_max: max {a}
  formula_smallest: smallest
  formula_largest: largest
  formula_median: median
  formula_digit: digit
  formula_distinct: different digits
  formula_repeats: most repeats
  formula_run: longest run
  formula_run_up: longest run up

  # In the booklet
  rules_goal: The goal
  rules_goal_1: "Find the secret code: three digits, ▲ ■ ●, each from 1 to 5. It is the only code that every verifier accepts."
  rules_goal_2: "A verifier knows one rule, which is one of the options on its criteria card. It never compares your digits with the code. It only says whether they meet its rule."
  rules_goal_3: "Every verifier is needed: leave one out, and at least two codes would pass. You can reason from that too."
  rules_parts: "The parts"
  rules_parts_1: "Punch cards: one for each shape and value. Three of them, stacked, make a proposal."
  rules_parts_2: "Criteria cards: each lists a few options, a, b, c and so on. One of them is a verifier’s rule."
  rules_parts_3: "Verification cards: each holds one rule’s answers. Never look at the grid itself."
  rules_parts_4: "The machine tile, with a side for each verifier, and a note sheet and pencil for each player."
  rules_setup: Setting up
  rules_setup_1: "Put the machine tile in the middle. Each player takes a note sheet, and keeps it hidden."
  rules_setup_2: Pick a puzzle. Lay each of its criteria cards face up at its verifier's side of the tile.
  rules_setup_3: "Find its Verification cards by the symbol and number on their backs. Pencil or clip each verifier’s letter on its card, and lay it face down by the criteria card."
  rules_sharing: "Sharing the cards"
  rules_sharing_1: "Everyone plays at once. A whole box has three sets of punch cards for four players, and a small kit has one."
  rules_sharing_2: "If a card that you need is taken, write your proposal down anyway. Borrow the card when its holder has asked, or share the same stack."
  rules_sharing_3: "Put each Verification card back at its letter."
  table_criteria: "A criteria card, face up"
  table_verification: "Its Verification card, face down, with the verifier’s letter"
  rules_modes: Three ways to play
  rules_modes_1: "Classic: each verifier has one criteria card."
  rules_modes_2: "Extreme: each verifier has two cards, written as 5+16. Its rule is one option of one of them."
  rules_modes_3: "Nightmare: lay the criteria cards in a row, away from the tile. Each belongs to one verifier, and you are not told which."
  rules_some_modes: Ways to play
  rules_stuck: "If your answers contradict each other"
  rules_stuck_1: "Some option of each card, and some code, always fits. If none does, an answer was misread or written in the wrong place."
  rules_stuck_2: "Check that each Verification card has its puzzle’s symbol and number, and lies at its own letter."
  rules_stuck_3: "Ask the doubtful questions again, with the stack the right way round. They don’t count twice."
  rules_stuck_4: "Read the options again. On some cards several can be true at once, and only one is tested."
  rules_solo: "Playing alone"
  rules_solo_1: "Play rounds as usual, without thumbs, and count each question. As a team, share one stack and one sheet."
  rules_solo_2: "Claim once, when you are sure. A wrong claim loses."
  rules_solo_3: "You win with no more questions than the par. Within the difficulty, you have matched perfect play."
  rules_check: Checking a guess
  rules_check_1: "With the cards: stack your guess and try it on every verifier. It is right only if all show {tick}."
  rules_check_2: "With this booklet: each puzzle names three cells of the table at the back. They hold ▲, ■ and ●. Stop at the first that differs from your guess. The other cells tell you nothing."
  rules_ratings: The ratings
  rules_ratings_1: "Difficulty is how many questions always suffice for a perfect player. Par is what a good human player needs."
  rules_ratings_2: "Luck is how much the number of questions varies if you ask at random. At 0, luck plays no part. A ~ marks an estimate."
  rules_ratings_3: "A + after the difficulty means at least that many."
  rules_ratings_4: "The three pips on a card or a puzzle give its level: one filled for easy, two for standard, three for hard."
  rules_overlap: "When several options can be true"
  rules_overlap_1: "On some cards ({cards}), one proposal can meet several options. The verifier still tests only one of them, the same one all game. It ignores the others, so the code may meet those or not."
  rules_overlap_2: "On card {card}, {code} meets {met}. A {tick} says that the rule is one of those, but not which. A {cross} says that it is none of them."
  example: An example round
  example_intro: "You propose {code}, and stack ▲ {triangle_value}, ■ {square_value} and ● {circle_value}. Each card opens 25 cells. Together they leave one."
  example_ask: "Verifier {letter} shows {answer}"
  example_if: "If {code} shows {answer}"
  example_left: "Options ruled out: {gone}. Still possible: {left}."
  example_tick: "{code} meets {met}, and not {unmet}. The {tick} says that it meets the rule, so cross off {unmet}."
  example_cross: "{code} meets {met}. The {cross} says that it fails the rule, so cross off {met}."
  example_digits: "Cross off {digits} too. The secret code meets an option that is left at {letters}, and no code with such a digit does."
  example_end: "That was three questions, so the round is over. Cross off what the answers rule out, then show your thumb."
  example_notes: "Taking notes"
  example_notes_1: "This is your sheet after that round. Each round takes a row: your proposal on the left, and each answer under its verifier’s letter."
  example_notes_2: "In each verifier’s panel, cross off the letters of the options that are ruled out. When one is left, write it on the line."
  example_notes_3: "The code meets every verifier’s rule. On the right, cross off the digits that it can no longer have."
  example_notes_4: "Each mark in the table counts as one question. When you are sure, write your code and claim it."
  puzzles: Puzzles
  puzzle_cards: Criteria
  puzzle_any_order: Any order
  puzzle_rating: "Difficulty {difficulty} · Luck {luck} · Par {par}"
  puzzle_answer: Answer
  answers: Answers
  answers_help: "Look up a puzzle's three cells by column letter and row number. Most cells belong to no puzzle."
  answers_of: "Only for puzzles {first} to {last} of {name}."
  deck_author: "by {author}"
  deck_version: "version {version}"
  new_cards: The new cards
  new_cards_help: "A verifier checks one line of its card. As an example, each line has a code that would get {tick}, and one that would get {cross}."
  name_box: Whole box
  name_starter: Starter
  name_top_up: Top-up
  name_expansion: Expansion
  name_more: More puzzles
  later: Later
  later_help: "Keep this kit’s folder or its zip: all that you add is made to fit it. Run these in that folder. After adding cards or puzzles, use the newest folder, which stands for all of them."
  later_top_up: "The rest of the box, without more punch cards"
  later_puzzles: "A new booklet, from the cards that you have"
  later_punch_cards: "One more set of punch cards"
  later_notes: "More note sheets"
  later_spares: "Spares for the cards that you name"
  later_page: "All this, and new cards, from a page in your browser"
  level_easy: Easy
  level_standard: Standard
  level_hard: Hard
  mode_classic: Classic
  mode_extreme: Extreme
  mode_nightmare: Nightmare
  symbol_lozenge: lozenge
  symbol_pound: pound
  symbol_slash: slash
  symbol_currency: currency
  rules: "How to play"
  questions: "What the pictures on the cards say"
  question_compare: "Less, equal or more?"
  question_parity: "Even or odd?"
  question_count: "How many?"
  question_extreme: "Smallest or largest?"
  question_order: "In what order?"
  question_sum: "What is the sum?"
  question_product: "What is the product?"
  question_repeat: "Any the same?"

  # On the play page
  play_no_script: "This page needs its script, and this viewer doesn’t run it. Open the file in a browser, or have it shared with: printkit play --share"
  play_triangle: "triangle"
  play_square: "square"
  play_circle: "circle"
  play_tick: "tick"
  play_cross: "cross"
  play_resume: "Back to the last puzzle"
  play_mode: "Mode"
  play_level: "Level"
  play_verifiers: "Verifiers"
  play_new_card: "With one of the new cards"
  play_choose_cards: "Choose cards"
  play_with: "With these criteria cards"
  play_without: "Without these"
  play_new: "New puzzle"
  play_daily: "Puzzle of the day"
  play_open_title: "Open a puzzle"
  play_open_help: "Type its number in your booklet, its id, or its criteria cards and Verification numbers from A on: 3 7 10 14 564 355 635 720."
  play_is_nightmare: "These cards are for Nightmare"
  play_open: "Open"
  play_no_puzzle: "Your booklets have no puzzle {number}."
  play_no_card: "This kit has no criteria card {number}."
  play_no_number: "No Verification card of this kit has the number {number}."
  play_no_grid: "That puzzle needs a Verification card that this kit doesn’t have."
  play_bad_id: "That id has a typing mistake. Check it character by character."
  play_other_cards: "That id was made with other cards than this kit’s, or is mistyped."
  play_bad_list: "Give 4 to 6 Verification numbers, with one criteria card for each, or two in Extreme. An id from the publisher’s site works only there."
  play_other_symbol: "{number} has another symbol than the first number. Check both."
  play_misfit: "Verifier {letter}: {number} doesn’t fit its card. Check the order, and the mode."
  play_invalid: "These make no valid puzzle. Check each number."
  play_none_found: "No such puzzle was found with these cards. Try another level or mode, or fewer verifiers."
  play_menu: "Menu"
  play_puzzle: "Puzzle {number}"
  play_rating: "Difficulty {difficulty} · Par {par}"
  play_par_only: "Par {par}"
  play_table: "Setup"
  play_sheet: "Play"
  play_help: "Help"
  play_lay_out: "Find each Verification card by its {symbol} number, and lay it face down at its letter."
  play_source: "Who answers?"
  play_source_page: "This page"
  play_source_cards: "My real cards"
  play_how_to_note: "Press a letter once for a tick, twice for a cross, and again to clear it."
  play_how_to_cross_off: "Press an option or a digit to cross it off."
  play_proposal: "Proposal"
  play_verifier: "Verifier {letter}"
  play_ask: "Ask {letter} about {code}"
  play_note: "Note the answer of {letter} to {code}"
  play_answered: "{letter} on {code}: {answer}"
  play_round: "Round {round}: {asked} of {most} asked"
  play_rounds: "Your rounds"
  play_next_round: "Next round"
  play_digits: "Digits"
  play_cross_off: "Cross off {what}"
  play_not_its_card: "Cross off verifier {letter} for card {number}"
  play_codes_left: "List the codes that are left (counts as help)"
  play_contradiction: "No code fits all your answers, so one of them is misread."
  play_check: "Check a guess"
  play_check_now: "Check"
  play_close: "Close"
  play_check_help: "Hide the screen from the others. The answer goes after three seconds, and nothing is kept."
  play_right: "Right"
  play_wrong: "Wrong"
  play_claim: "Claim"
  play_claim_now: "Claim this code"
  play_claim_help: "You have one claim, and it ends your game."
  play_misread: "Which of my answers did I misread?"
  play_misread_one: "Round {round}: for {code}, verifier {letter} really shows {answer}"
  play_none_misread: "All your answers are right. Read the options again, and what you have crossed off."
  play_no_notes: "First copy your answers in: choose Play, and then My real cards."
  play_hints: "Hints"
  play_hint_question: "Hint 1 of 3: a good question"
  play_hint_not: "Hint 2 of 3: rule out one option"
  play_hint_option: "Hint 3 of 3: that verifier’s option"
  play_good_question: "Ask {letter} about {code}."
  play_enough: "You need no further question. Remember that just one code passes, and that every verifier is needed."
  play_tests_not: "{letter} doesn’t test {option}."
  play_tests: "{letter} tests {option}."
  play_solution: "Solution"
  play_solution_ask: "I want to see it"
  play_solution_show: "Show the solution, and end my game"
  play_code_is: "The code is {code}."
  play_solved: "Solved!"
  play_lost: "Not solved."
  play_gave_up: "Given up."
  play_claimed: "You claimed {code}."
  play_counts: "Questions: {questions}. Rounds: {rounds}."
  play_par: "Par: {target}."
  play_best: "Best play needs at most {target}."
  play_within: "Made it!"
  play_over: "{over} over."
  play_known_after: "The code could have been known after question {count}: {letter} on {code}."
  play_known_at_once: "The face-up cards alone gave the code away."
  play_not_known: "Your questions still left more than one code."
  play_helped: "With help."
  play_shared: "Your result, without spoilers"
  play_copy: "Copy the result"
  play_again: "Start again"
  play_copied: "Copied. A friend who has this file can open the id."
  play_copy_by_hand: "The text is selected: copy it from there."
  # On the calibration sheet
  calibration: Calibration
  calibration_advice: print at 100%
  calibration_applied: "This print has scale [{scale}] and back_offset [{offset}] applied. If they are right, the bars measure what they say, and X and Y read 0. If not, write the scale as the front says, and add X and Y to back_offset."
  calibration_scale: 1 · Scale
  calibration_scale_1: "Print this on both sides at 100%. Measure the two long bars from tick to tick, in mm."
  calibration_scale_2: "Under printer, write scale: [ACROSS/{across}, DOWN/{down}], with what you measured for ACROSS and DOWN."
  calibration_margin: 2 · Margins
  calibration_margin_1: "At each edge of this side, find the smallest number whose line was printed."
  calibration_margin_2: "Under printer, write margin: [TOP, RIGHT, BOTTOM, LEFT]."
  calibration_flip: 3 · Flip edge
  calibration_flip_1: "Look at the back against a light. The front's dot lies in one of two rings."
  calibration_flip_2: "Under printer, write the line that stands at that ring. Keep the same printer settings for the kit."
  calibration_offset: 4 · Back offset
  calibration_offset_1: "Look at the back against a light. The front's cross runs through two scales."
  calibration_offset_2: "Read X where its upright line crosses, and Y where its level line does. Under printer, write back_offset: [X, Y]."
  calibration_kerf: 5 · Kerf
  calibration_kerf_1: "Cut the test piece with no kerf offset in the cutter's software. Push its {count} loose tiles together in a row, short sides touching, and measure the row in mm."
  calibration_kerf_2: "The kerf is ({length} − ROW) ÷ {count}. Write it as kerf: under cutter, or under tile, tray and cradle for their material."
  calibration_fit: 6 · Slot fit
  calibration_fit_1: "Cut the piece from the tray's material too, and find its kerf. Push a loose tile, on edge, into each slot. Find the narrowest that takes it."
  calibration_fit_2: "Add the kerf to that slot's number. Write the sum as thickness: under tray and cradle."
  calibration_fit_3: "The slots, from the clipped corner on: {widths}."
  calibration_axes: "7 · The cutter’s scale"
  calibration_axes_1: "Cut calibration-scale without turning it. The arm with the clipped end runs down. Along each arm, measure from one hole’s near edge to the same edge of the other, in mm. It should be {span}."
  calibration_axes_2: "Under cutter, write scale: [WIDE/{cut_across}, TALL/{cut_down}]. If that changes it, calibrate again before you measure the kerf."
