flow: reminder
takes: [appointment, patient, day, time]
steps:
  - ask: coming
    say: Te recordamos la cita de {{ patient }} el {{ day }} a las {{ time }}. ¿La confirmas, o prefieres otro día?
    options:
      - id: confirmed
        label: Confirmo
        also: [sí, ok, vale, de acuerdo, gracias, ahí estaré, allí estaré, ahí estaremos, asistiré, nos vemos]
        then: {end: "Perfecto, te esperamos."}
      - id: other_day
        label: Otro día
        also: [no puedo, no puedo ir, no voy a poder ir, otra hora, cambiar, mover]
        then: {run: move, with: {appointment: appointment}}
      - id: cancelled
        label: Cancelar la cita
        also: [cancelar, anular]
        then: {run: cancel, with: {appointment: appointment}}
