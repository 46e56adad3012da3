flow: reminder
takes: [patient, day, time]
steps:
  - end: Te recordamos la cita de {{ patient }} el {{ day }} a las {{ time }}. Escríbenos si necesitas cambiarla.
