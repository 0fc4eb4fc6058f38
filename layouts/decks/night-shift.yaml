# Night Shift: twelve original cards. docs/designing.md tells how they were made.
color: "#27306b"
emblem: night-shift.svg
author: printkit
version: 1
introduction: |
  The day crew has gone home, and the machine hums on in the dark. Left to itself, it has thought up twelve new
  questions: about products and primes, about distances, and about the value in the middle.

  The rules are those that you know. The first six puzzles tell one night’s story, with the new cards alone. The rest
  mix them with your others.
names:
  to_triangle: "|triangle - square|"
  to_circle: "|square - circle|"
cards:
  - number: 101
    title: ▲ × ■ compared with 6
    options:
      - rule: triangle * square < 6
        text: the product is 5 or less
      - rule: triangle * square >= 6
        text: the product is 6 or more

  - number: 102
    title: The middle value compared with 3
    options:
      - compare: median with 3
        text: ["1 or 2, as in 512", "3, as in 351", "4 or 5, as in 414"]

  - number: 103
    title: How far apart are the smallest and the largest digit?
    show: words
    options:
      - rule: range <= 2
        text: at most 2 apart
      - rule: range == 3
        text: exactly 3 apart
      - rule: range == 4
        text: exactly 4 apart

  - number: 104
    title: How many digits are prime?
    options:
      - rule: count(prime) <= 1
        text: the primes are 2, 3 and 5
      - rule: count(prime) == 2
        text: exactly two
      - rule: count(prime) == 3
        text: no 1 and no 4

  - number: 105
    title: How far is ▲ from ●?
    options:
      - rule: "|triangle - circle| <= 1"
        text: equal, or neighbors
      - rule: "|triangle - circle| >= 2"
        text: two or more apart

  - number: 106
    title: ▲ against the average of the other two
    show: words
    options:
      - compare: square + circle with 2 * triangle
        text: [▲ is above the average of ■ and ●, ▲ is the average of ■ and ●, ▲ is below the average of ■ and ●]

  - number: 107
    title: How many digits are more than 3?
    options:
      - rule: count(digit > 3) == 0
        text: no 4 and no 5
      - rule: count(digit > 3) == 1
        text: exactly one
      - rule: count(digit > 3) >= 2
        text: two or three

  - number: 108
    title: Is ■ nearer to ▲, or to ●?
    show: words
    options:
      - compare: to_triangle with to_circle
        text: [■ is nearer to ▲, ■ is as near to both, ■ is nearer to ●]

  - number: 109
    title: Is the sum prime?
    options:
      - rule: prime(sum)
        text: 3, 5, 7, 11 or 13
      - rule: not prime(sum)
        text: 4, 6, 8, 9, 10, 12, 14 or 15

  - number: 110
    title: A certain digit is at one end of the scale
    options:
      - each: digit in {1, 5}
        text: lowest or highest

  - number: 111
    title: Which digit holds the middle value?
    options:
      - each: digit == median
        text: ties count

  - number: 112
    title: The product of all three
    options:
      - rule: product < 12
        text: small
      - rule: product between 12 and 30
        text: from 12 to 30
      - rule: product > 30
        text: large

chapters:
  - name: Before midnight
    story: >
      You came back for your umbrella. The door has clicked shut behind you, and every lock in the building answers to
      the machine.
    puzzles:
      - puzzle: 102b 105b 107a 111a
        story: The fuse box comes first. It is hard to read a punch card in the dark.
      - puzzle: 101a 104b 108c 110c
        story: The lamps flicker on. The night watch’s logbook lies in a locked drawer.
      - puzzle: 106c 107c 109a 110a
        story: "Its last line reads: “Someone is using the tape room.” That room has a keypad."
  - name: Toward dawn
    story: >
      Nobody is in the tape room, yet all the reels are turning. The machine is writing a program of its own.
    puzzles:
      - puzzle: 101b 103a 104a 108a 109b
        story: Stop the reels, before the tape runs out.
      - puzzle: 104c 106c 110b 111a 112c
        story: The printer will show you the program, for one more code.
      - puzzle: 102a 103c 104a 105b 106c
        story: It is a puzzle, made for whoever stayed late. The machine only wanted company. Solve it, and the front door opens.

translations:  # model-made
  fr:
    "▲ × ■ compared with 6": "▲ × ■ comparé à 6"
    "the product is 5 or less": "le produit vaut 5 ou moins"
    "the product is 6 or more": "le produit vaut 6 ou plus"
    "The middle value compared with 3": "La valeur du milieu comparée à 3"
    "1 or 2, as in 512": "1 ou 2, comme dans 512"
    "3, as in 351": "3, comme dans 351"
    "4 or 5, as in 414": "4 ou 5, comme dans 414"
    "How far apart are the smallest and the largest digit?":
      "Quel écart entre le plus petit et le plus grand chiffre ?"
    "at most 2 apart": "un écart de 2 au plus"
    "exactly 3 apart": "un écart de 3"
    "exactly 4 apart": "un écart de 4"
    "How many digits are prime?": "Combien de chiffres sont premiers ?"
    "the primes are 2, 3 and 5": "2, 3 et 5 sont premiers"
    "exactly two": "exactement deux"
    "no 1 and no 4": "ni 1 ni 4"
    "How far is ▲ from ●?": "Quel écart entre ▲ et ● ?"
    "equal, or neighbors": "égaux, ou voisins"
    "two or more apart": "un écart de deux ou plus"
    "▲ against the average of the other two": "▲ face à la moyenne des deux autres"
    "▲ is above the average of ■ and ●": "▲ dépasse la moyenne de ■ et ●"
    "▲ is the average of ■ and ●": "▲ est la moyenne de ■ et ●"
    "▲ is below the average of ■ and ●": "▲ est sous la moyenne de ■ et ●"
    "How many digits are more than 3?": "Combien de chiffres dépassent 3 ?"
    "no 4 and no 5": "ni 4 ni 5"
    "exactly one": "exactement un"
    "two or three": "deux ou trois"
    "Is ■ nearer to ▲, or to ●?": "■ est-il plus près de ▲, ou de ● ?"
    "■ is nearer to ▲": "■ est plus près de ▲"
    "■ is as near to both": "■ est aussi près des deux"
    "■ is nearer to ●": "■ est plus près de ●"
    "Is the sum prime?": "La somme est-elle un nombre premier ?"
    "3, 5, 7, 11 or 13": "3, 5, 7, 11 ou 13"
    "4, 6, 8, 9, 10, 12, 14 or 15": "4, 6, 8, 9, 10, 12, 14 ou 15"
    "A certain digit is at one end of the scale": "Un certain chiffre est à un bout de l’échelle"
    "lowest or highest": "tout en bas ou tout en haut"
    "Which digit holds the middle value?": "Quel chiffre porte la valeur du milieu ?"
    "ties count": "les égalités comptent"
    "The product of all three": "Le produit des trois"
    "small": "petit"
    "from 12 to 30": "de 12 à 30"
    "large": "grand"
    "The day crew has gone home, and the machine hums on in the dark. Left to itself, it has thought up twelve new questions: about products and primes, about distances, and about the value in the middle.":
      "L’équipe de jour est partie, et la machine ronronne dans le noir. Livrée à elle-même, elle a inventé douze nouvelles questions : sur les produits et les nombres premiers, sur les écarts, et sur la valeur du milieu."
    "The rules are those that you know. The first six puzzles tell one night’s story, with the new cards alone. The rest mix them with your others.":
      "Les règles sont celles que vous connaissez. Les six premières énigmes racontent une nuit, avec les seules nouvelles cartes. Les suivantes les mêlent aux autres."
    "Before midnight": "Avant minuit"
    "You came back for your umbrella. The door has clicked shut behind you, and every lock in the building answers to the machine.":
      "Vous veniez chercher votre parapluie. La porte a claqué derrière vous, et toutes les serrures du bâtiment obéissent à la machine."
    "The fuse box comes first. It is hard to read a punch card in the dark.":
      "D’abord, l’armoire à fusibles. Dans le noir, une carte perforée se lit mal."
    "The lamps flicker on. The night watch’s logbook lies in a locked drawer.":
      "Les lampes s’allument. Le registre du veilleur dort dans un tiroir fermé."
    "Its last line reads: “Someone is using the tape room.” That room has a keypad.":
      "Sa dernière ligne dit : « Quelqu’un utilise la salle des bandes. » Cette salle a un clavier à code."
    "Toward dawn": "Vers l’aube"
    "Nobody is in the tape room, yet all the reels are turning. The machine is writing a program of its own.":
      "La salle des bandes est vide, et pourtant toutes les bobines tournent. La machine écrit son propre programme."
    "Stop the reels, before the tape runs out.": "Arrêtez les bobines avant la fin de la bande."
    "The printer will show you the program, for one more code.":
      "L’imprimante vous montrera le programme, contre un code de plus."
    "It is a puzzle, made for whoever stayed late. The machine only wanted company. Solve it, and the front door opens.":
      "C’est une énigme, faite pour qui resterait tard. La machine voulait juste de la compagnie. Résolvez-la, et la porte s’ouvre."
  de:
    "▲ × ■ compared with 6": "▲ × ■ verglichen mit 6"
    "the product is 5 or less": "das Produkt ist höchstens 5"
    "the product is 6 or more": "das Produkt ist mindestens 6"
    "The middle value compared with 3": "Der mittlere Wert verglichen mit 3"
    "1 or 2, as in 512": "1 oder 2, wie in 512"
    "3, as in 351": "3, wie in 351"
    "4 or 5, as in 414": "4 oder 5, wie in 414"
    "How far apart are the smallest and the largest digit?":
      "Wie weit liegen kleinste und größte Ziffer auseinander?"
    "at most 2 apart": "Abstand höchstens 2"
    "exactly 3 apart": "Abstand genau 3"
    "exactly 4 apart": "Abstand genau 4"
    "How many digits are prime?": "Wie viele Ziffern sind Primzahlen?"
    "the primes are 2, 3 and 5": "Primzahlen sind 2, 3 und 5"
    "exactly two": "genau zwei"
    "no 1 and no 4": "keine 1 und keine 4"
    "How far is ▲ from ●?": "Wie weit ist ▲ von ● entfernt?"
    "equal, or neighbors": "gleich oder benachbart"
    "two or more apart": "zwei oder mehr auseinander"
    "▲ against the average of the other two": "▲ gegen den Mittelwert der beiden anderen"
    "▲ is above the average of ■ and ●": "▲ liegt über dem Mittel von ■ und ●"
    "▲ is the average of ■ and ●": "▲ ist das Mittel von ■ und ●"
    "▲ is below the average of ■ and ●": "▲ liegt unter dem Mittel von ■ und ●"
    "How many digits are more than 3?": "Wie viele Ziffern sind größer als 3?"
    "no 4 and no 5": "keine 4 und keine 5"
    "exactly one": "genau eine"
    "two or three": "zwei oder drei"
    "Is ■ nearer to ▲, or to ●?": "Liegt ■ näher an ▲ oder an ●?"
    "■ is nearer to ▲": "■ liegt näher an ▲"
    "■ is as near to both": "■ liegt beiden gleich nah"
    "■ is nearer to ●": "■ liegt näher an ●"
    "Is the sum prime?": "Ist die Summe eine Primzahl?"
    "3, 5, 7, 11 or 13": "3, 5, 7, 11 oder 13"
    "4, 6, 8, 9, 10, 12, 14 or 15": "4, 6, 8, 9, 10, 12, 14 oder 15"
    "A certain digit is at one end of the scale": "Eine bestimmte Ziffer liegt am Ende der Skala"
    "lowest or highest": "ganz unten oder ganz oben"
    "Which digit holds the middle value?": "Welche Ziffer hat den mittleren Wert?"
    "ties count": "Gleichstand zählt"
    "The product of all three": "Das Produkt aller drei"
    "small": "klein"
    "from 12 to 30": "von 12 bis 30"
    "large": "groß"
    "The day crew has gone home, and the machine hums on in the dark. Left to itself, it has thought up twelve new questions: about products and primes, about distances, and about the value in the middle.":
      "Die Tagschicht ist gegangen, und die Maschine summt im Dunkeln weiter. Sich selbst überlassen, hat sie zwölf neue Fragen ersonnen: nach Produkten und Primzahlen, nach Abständen und nach dem mittleren Wert."
    "The rules are those that you know. The first six puzzles tell one night’s story, with the new cards alone. The rest mix them with your others.":
      "Die Regeln kennst du schon. Die ersten sechs Rätsel erzählen von einer Nacht, nur mit den neuen Karten. Die übrigen mischen sie mit deinen anderen."
    "Before midnight": "Vor Mitternacht"
    "You came back for your umbrella. The door has clicked shut behind you, and every lock in the building answers to the machine.":
      "Du wolltest nur deinen Schirm holen. Die Tür ist hinter dir ins Schloss gefallen, und jedes Schloss im Haus hört auf die Maschine."
    "The fuse box comes first. It is hard to read a punch card in the dark.":
      "Zuerst der Sicherungskasten. Im Dunkeln liest sich eine Lochkarte schlecht."
    "The lamps flicker on. The night watch’s logbook lies in a locked drawer.":
      "Die Lampen flackern auf. Das Buch der Nachtwache liegt in einer verschlossenen Schublade."
    "Its last line reads: “Someone is using the tape room.” That room has a keypad.":
      "Die letzte Zeile lautet: „Jemand benutzt den Bandraum.“ Der Raum hat ein Zahlenschloss."
    "Toward dawn": "Gegen Morgen"
    "Nobody is in the tape room, yet all the reels are turning. The machine is writing a program of its own.":
      "Im Bandraum ist niemand, und doch drehen sich alle Spulen. Die Maschine schreibt ein eigenes Programm."
    "Stop the reels, before the tape runs out.": "Halte die Spulen an, bevor das Band zu Ende ist."
    "The printer will show you the program, for one more code.":
      "Der Drucker zeigt dir das Programm, für einen weiteren Code."
    "It is a puzzle, made for whoever stayed late. The machine only wanted company. Solve it, and the front door opens.":
      "Es ist ein Rätsel für alle, die länger bleiben. Die Maschine wollte nur Gesellschaft. Löse es, und die Haustür geht auf."
