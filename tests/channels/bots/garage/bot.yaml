name: Smith & Sons <Garage>
start: repair
quiet_hours: {from: "21:00", to: "08:00"}

whatsapp: {number: "+12025550199"}
chat: {origins: [https://www.garage.example]}
voice:
  staff: ["+12025550150"]

templates:
  car_ready:
    say: Hello {{1}}, your car is ready.
    variables: [name]

staff:
  - {name: Workshop, email: workshop@example.com}
  - {name: Owner, email: owner@example.com, phone: "+12025550151"}
