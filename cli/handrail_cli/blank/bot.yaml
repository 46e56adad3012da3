name: My Business
timezone: UTC
staff:
  - {name: Owner, email: owner@example.com}
