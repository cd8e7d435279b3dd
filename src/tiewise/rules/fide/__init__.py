"""FIDE C.07: a module for each family of tie-breaks, and the `editions` that list them.

| Module           | Articles | Codes                                                |
|------------------|----------|------------------------------------------------------|
| `encounter`      | 6        | DE                                                   |
| `own_record`     | 7, 13.1  | WIN, WON, BPG, BWG, PS, REP, STD, TPN, MPvGP         |
| `buchholz`       | 8, 13.4  | BH, AOB, FB, SSSC                                    |
| `berger`         | 9, 13.2  | SB, KS, EMMSB, EMGSB, EGMSB, EGGSB                   |
| `ratings`        | 10       | ARO, TPR, PTP, APRO, APPO, RTNG; see `rating_tables` |
| `boards`         | 12       | BC, TBR, BBE                                         |
| `team_encounter` | 13.3     | EDE, EDEBT, EDEBB, EDET, EDEB                        |
"""
