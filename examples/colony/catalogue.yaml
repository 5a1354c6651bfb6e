# What a game has registered. Generated: do not edit.
format: 1
key-types:
  main.TreeData:
    fields:
      logs:
        type: int
        takes: constant
      priority:
        type: int
        takes: constant
types:
  Fell:
    kind: task
    help: Turns a tree into logs.
    properties:
      tree:
        type: entity
        takes: key
        required: true
        help: The tree to remove.
      logs:
        type: list<entity>
        takes: key
        key: [written]
        required: true
        help: The key that receives its logs.
  Store:
    kind: task
    help: Puts a log on the stockpile.
    properties:
      log:
        type: entity
        takes: key
        required: true
        help: The log to put on the stockpile.
schemas:
  colony:
    keys:
      Order:
        type: message<vec2>
components:
  Tree: {type: main.TreeData}
