flow: collect
takes: [name]
steps:
  - ask: coming
    type: yes_no
    say: Your car is ready, {{ name }}. Are you coming today?
  - end: See you.
