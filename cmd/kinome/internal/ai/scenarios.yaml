# yaml-language-server: $schema=kinome.schema.json
# `kinome test` runs these with no game, in updates of 100 ms.
format: 1
include: [enemy.yaml]
run:
  - name: it attacks a player who comes near, and gives up on one who gets away
    updates: 25
    entities:
      player: {at: [500, 0], tags: [Player]}
    events:
      - {update: 3, move: {player: [60, 0]}}
      - {update: 10, move: {player: [500, 0]}}
    expect: |
      1 enter Watch
      3 exit Watch aborted
      3 enter Chase
      7 exit Chase succeeded
      7 enter Attack
      7 exit Attack succeeded
      7 enter Recover
      17 exit Recover succeeded
      17 enter Chase
      19 exit Chase aborted
      19 enter Watch
