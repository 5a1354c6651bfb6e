%YAML 1.1
---
# Most of what YAML allows, in one tree file.

format: 1   # trailing spaces follow   
x-pause: &pause { type: Wait, time: &short 100ms }
x-gates: &gates
-   type: IsSet
    key: Älarm
keys:
    Älarm: bool   # non-ASCII, before other text
    "Hit points": { type: int, default: 3, }
    ? Rest
    : duration

trees:
    # The main tree.
    Main:   # beside its name
        type: 'Selector'
        children:   # in order of priority

        # ---- fighting ----

        # Above a node.
        -   type: Sequence   # beside a node
            name: >-
                Fight
                back
            decorators: *gates
            children: [ *pause, { type: Wait, time: *short } ]

        -
            type: Wait
            name: !!str 12
            time: $Rest
            # at the end of a node

        -   &lookout
            <<: *pause
            name: Look
              out

        - { type: Sequence,   # inside braces
            children: [
              # above an item
              { type: Idle, name: "a \"b\" \u00e9, c" },   # beside an item
              { type: Wait, time: 1s, name: 'it''s' },
            ] }

        - *lookout
        # - { type: Idle }

    Other:
        keys: {Own: float}
        root:
            type: RandomSelector
            weights:
                - 1   # seldom
                - $Own
            decorators: {type: Compare, key: Hit points, op: '<', value: 2}
            children:
                - {type: Idle}
                - type: Sequence
                  children:
                    type: Idle
expect: |   # the trace
    1 enter Look out

    2 exit Look out succeeded
...
# After the end.
