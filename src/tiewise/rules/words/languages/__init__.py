"""The words of regulations, as data: one module for each language.

`words.Words` says what each kind of word is for, and a language fills in those that it has. All languages
are read at once, as a text may mix them. A new one is a module here and an entry in `LANGUAGES`.
"""

from tiewise.rules.words.languages import english, french, german, russian, spanish

LANGUAGES = (english.WORDS, russian.WORDS, spanish.WORDS, german.WORDS, french.WORDS)
