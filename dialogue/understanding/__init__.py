"""How a line becomes an act. listening.py takes these steps in order:

1. words.py cuts the text into a line of words (line.py), unless it is search syntax. terms.py
   binds those that make a term, and cues.py finds the phrases of english.py and portuguese.py.
2. A line with no subject is one of controls.py: "go back", "why the second one".
3. Any other is a request (requests.py): a subject without the talk around it (talk.py, and
   chatter.py for what no phrasebook lists), and limits of time, type and court
   (limits.py, origins.py).
4. changes.py decides what the request does to the constraints in force. parts.py finds the one
   that it names, and topics.py guesses whether words with no cue start a new topic.
5. expansion.py turns the subject into a query.
"""
