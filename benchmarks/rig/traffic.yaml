# Twenty invented conversations, as a small business might get them in a day. A bare line is a plain answer.
# `free` is anything else that a customer types, and `means` is what the stand-in for a model finds in it.
conversations:
  - {bot: leads, script: [Hi, Priya Nair, piano, "250", this week, priya@example.com]}
  - {bot: leads, script: [Hello, Tom Becker, "2", "1", "3", 202 555 0147]}
  - {bot: leads, script: [Hola, Lucía Herrera, canto, "400", este mes, lucia@example.com]}
  - bot: leads
    script: [{free: "I'm Sam, guitar for my daughter, under 300 or so"}, this month, sam@example.com]
  - bot: leads
    script:
      - Hi
      - Marcus Reid
      - {free: I've always wanted to tickle the ivories, means: {qualify.interest=piano: ivories}}
      - {free: "How much are lessons?"}
      - "300"
      - {free: once the school holidays are over, means: {qualify.timeframe=this_month: school holidays are over}}
      - marcus@example.com
  - bot: leads
    whatsapp: true
    script: [Hi, Hannah Kim, {tap: Piano}, {tap: Under $300}, {tap: This week}, hannah@example.com]
  - bot: leads
    whatsapp: true
    script:
      - {free: "Hi, I saw your poster at the library"}
      - Maya Torres
      - {tap: Guitar}
      - {tap: Over $800}
      - {free: actually make that 500}
      - {tap: This month}
      - maya@example.com
      - thanks
  - {bot: leads, script: [Hi]}
  - {bot: leads, script: [Hello, Ravi Shah, guitar]}
  - {bot: leads, whatsapp: true, script: [Hi, Aisha Bello, {tap: Voice}, {free: "Do you teach online?"}]}
  - {bot: leads, script: [Hi, Dana Whitfield, STOP]}
  - bot: leads
    script:
      - Hi
      - Owen Clarke
      - {free: "Can I talk to a person?"}
      - {staff: reply, text: "Hi Owen, this is the front desk. How can I help?"}
      - {free: "Could both of my kids come on Saturdays?"}
      - {staff: reply, text: "Yes, we have 10:00 and 10:45 free."}
      - {staff: hand_back}
      - guitar
      - "350"
      - this month
      - owen@example.com
  - {bot: shop, from: "+12025550101", script: [{free: "Where is order 1005?"}, thanks]}
  - {bot: shop, from: "+12025550101", whatsapp: true, script: [hello, "1", "1004", {free: "and 1005?"}]}
  - {bot: shop, from: "+12025550102", script: [{free: where is my order}, "1002"]}
  - bot: shop
    from: "+12025550102"
    whatsapp: true
    script: [{free: my stuff still hasn't turned up, means: {"start:order_status": hasn't turned up}}, "1002"]
  - {bot: shop, from: "+12025550161", script: [{free: "What is your returns policy?"}, {free: "Where is order 3107?"}]}
  - bot: shop
    from: "+12025550101"
    script: [{free: I want to return the t-shirt from 1001}, too small, "yes", thanks]
  - bot: shop
    from: "+12025550101"
    whatsapp: true
    script: [{free: I need to send something back from 1004}, {tap: Rain Jacket}, damaged, {tap: "Yes"}, {staff: approve}]
  - bot: shop
    script:
      - {free: Refund me or I'll file a chargeback}
      - {staff: reply, text: "I'm sorry about this. Which order is it?"}
      - {free: the tent I bought in May}
      - {staff: reply, text: "Found it. The refund is on its way."}
      - {staff: close}
