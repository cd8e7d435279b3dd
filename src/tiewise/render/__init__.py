"""Puts the results of `tiewise.analysis` into words, and writes them in each format.

It reads the live result objects (`Standings`, `Explanation`, `PrizeList` and the rest), and may ask them for
more than they have yet worked out. From them it builds two things, both free of any language:

- a document: a list of the blocks in `media.blocks`, such as paragraphs and tables, that hold `Message`s;
- data: dictionaries for JSON, and rows for CSV.

A module of `media` then writes either in one language, as terminal text, HTML, xlsx, JSON or CSV. `results`
picks the builder and the medium for any result, for `to_text`, `to_json` and `to_bytes`.

To find a sentence's code, go by the page or command that shows it:

| Page or command                                | Where                                               |
|------------------------------------------------|-----------------------------------------------------|
| The standings, and the categories' tables      | `standings.document`                                |
| Any answer's title, list and rules             | `standings.heading`                                 |
| Entered results, own settings or a category    | `standings.premises`                                |
| An answer's cautions, and its basis            | `standings.basis`                                   |
| How the file was read                          | `standings.reading`                                 |
| The crosstable                                 | `standings.crosstable`                              |
| The masthead and signatures of a printed table | `standings.paper`                                   |
| A participant's page, `explain`                | `explanation`: `opening`, `document` and `working`  |
| The calculator, `calc`                         | `explanation.calculation` and `explanation.working` |
| The glossary, `tiebreaks`                      | `glossary`                                          |
| The audit, and the note to the arbiter         | `audit`                                             |
| What-if, and the contenders for a place        | `whatif`                                            |
| Prizes                                         | `prizes`                                            |
| Clubs                                          | `clubs`                                             |
| The players of each board                      | `boards`                                            |
| A series                                       | `series`                                            |
| The report for a club's site                   | `report`                                            |
| A round's opponent and result, in any of these | `rounds`                                            |
| The TRF export                                 | `trf`                                               |

The words themselves are in the catalogues of `tiewise.wording`: look a sentence up there, and search the
source for its key, or for the key's first word where the code builds the rest, as with `help.OPTION` and
`name.CODE`. Notices, and the sentences that belong to one tie-break, are made where they arise, in
`readers`, `rules` or `analysis`, and are only placed here.

`templates` has the HTML of the blocks and the stylesheets, and `samples` the `sample_events`.
"""
