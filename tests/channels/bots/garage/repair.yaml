flow: repair
label: Book a repair
examples: [repair]
steps:
  - ask: name
    type: name
    say: What's your name?
  - ask: part
    say: What needs mending?
    options:
      - {id: brakes, label: Brakes}
      - {id: tyres, label: Tyres}
      - {id: engine, label: Engine}
      - {id: glass, label: Glass}
      - {id: other, label: Something that is hard to describe}
  - ask: photo
    type: attachment
    say: Please send a photo.
  - ask: place
    say: Where is the car?
  - confirm: Shall we collect it?
  - end: Booked.
