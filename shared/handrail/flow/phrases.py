"""What every bot can say without its author writing it. `texts` in bot.yaml overrides any of these.

None invites a lone CANCEL, END or QUIT, which carriers take as an opt-out.
"""

from handrail.flow.text import Text

_TEXTS = {
    "greeting": ("Hi, this is {{ business.name }}.", "Hola, somos {{ business.name }}."),
    "menu": ("How can I help?", "¿En qué puedo ayudarte?"),
    "anything_else": ("Is there anything else I can help with?", "¿Puedo ayudarte con algo más?"),
    "which_flow": ("Which of these do you mean?", "¿A cuál de estas opciones te refieres?"),
    "which_value": ("Which do you mean?", "¿A cuál te refieres?"),
    "resume": ("Back to where we were.", "Volvamos a donde estábamos."),
    "welcome_back": ("Welcome back!", "¡Hola de nuevo!"),
    "hello": ("Hello!", "¡Hola!"),
    "thanks": ("You're welcome!", "¡De nada!"),
    "goodbye": ("Bye for now. Write any time.", "Hasta pronto. Escribe cuando quieras."),
    "okay": ("Okay.", "De acuerdo."),
    "small_talk": (
        "I'm the automated assistant at {{ business.name }}.",
        "Soy el asistente virtual de {{ business.name }}.",
    ),
    "help": (
        'This is the automated assistant at {{ business.name }}. Say "person" to reach our team, or STOP to opt out.',
        'Soy el asistente virtual de {{ business.name }}. Escribe "persona" para hablar con el equipo, o STOP para'
        " no recibir más mensajes.",
    ),
    "opted_in": ("You'll get our messages again.", "Volverás a recibir nuestros mensajes."),
    "not_understood": ("Sorry, I didn't catch that.", "Perdón, no te entendí."),
    "empty": ("Your message came through empty.", "Tu mensaje llegó vacío."),
    "media": ("Thanks. I can't open attachments here, only text.", "Gracias. Aquí solo puedo leer texto."),
    "another_file": ("Thanks, we have that too.", "Gracias, también lo recibimos."),
    "old_button": ("That button is out of date.", "Ese botón ya no está vigente."),
    "cannot_help": (
        "I can't help with that here. Say \"person\" and I'll get someone.",
        'No puedo ayudarte con eso. Escribe "persona" y aviso a alguien.',
    ),
    "no_answer": (
        "I don't know the answer to that. Say \"person\" and I'll get someone who does.",
        'No sé la respuesta. Escribe "persona" y aviso a alguien que la sepa.',
    ),
    "why": ("I ask so that we can help you properly.", "Lo pregunto para poder ayudarte bien."),
    "required": ("I do need this one to go on.", "Necesito este dato para seguir."),
    "changed": ("Noted, {{ field }}: {{ value }}.", "Anotado, {{ field }}: {{ value }}."),
    "changed_sensitive": ("I've updated that.", "Ya está actualizado."),
    "too_late": ("That has already gone through.", "Eso ya está hecho."),
    "cancelled": ("Okay, I've dropped that.", "De acuerdo, lo dejamos."),
    "nothing_to_cancel": (
        'There\'s nothing in progress to drop. To undo something already done, say "person".',
        'No hay nada en curso. Para deshacer algo ya hecho, escribe "persona".',
    ),
    "start_over": ("Let's start again.", "Empecemos de nuevo."),
    "declined": ("Okay, I won't go ahead.", "De acuerdo, no sigo adelante."),
    "yes": ("Yes", "Sí"),
    "no": ("No", "No"),
    "more": ("More options", "Más opciones"),
    "skip": ("Skip", "Omitir"),
    "no_options": ("There's nothing to choose from just now.", "Ahora mismo no hay nada que elegir."),
    "no_longer_offered": ("{{ value }} is no longer on offer.", "Ya no está disponible: {{ value }}."),
    "not_available": ("{{ value }} isn't available.", "No está disponible: {{ value }}."),
    "not_offered": ("That isn't one of the choices.", "Esa no es una de las opciones."),
    "too_low": ("It needs to be at least {{ limit }}.", "Tiene que ser al menos {{ limit }}."),
    "too_high": ("It can be at most {{ limit }}.", "Puede ser como máximo {{ limit }}."),
    "in_the_past": ("That's in the past.", "Eso ya pasó."),
    "hint_choice": ("You can reply with one of these, or its number.", "Puedes responder con una opción o su número."),
    "hint_name": ("Just the first name is fine.", "Basta con el nombre."),
    "hint_number": ("Please answer with a number.", "Responde con un número, por favor."),
    "hint_money": ("Please answer with an amount.", "Responde con una cantidad, por favor."),
    "hint_date": ('A day such as "tomorrow" or "Friday" is fine.', 'Sirve un día como "mañana" o "el viernes".'),
    "hint_time": ("Please give the time with am or pm.", "Dime la hora, y si es de la mañana o de la tarde."),
    "hint_window": ('Something like "Friday afternoon" is fine.', 'Sirve algo como "el viernes por la tarde".'),
    "hint_yes_no": ("Please answer yes or no.", "Responde sí o no, por favor."),
    "hint_phone": ("For a phone number, include the area code.", "Si es un teléfono, incluye el código de área."),
    "hint_email": ("An email address looks like you@example.com.", "Un correo tiene la forma tu@example.com."),
    "hint_attachment": ("Please attach it to your reply.", "Adjúntalo a tu respuesta, por favor."),
    "awaiting_approval": (
        "That needs approval from our team. I've asked them, and I'll tell you as soon as they decide.",
        "Eso necesita la aprobación del equipo. Ya la pedí y te aviso en cuanto decidan.",
    ),
    "still_waiting": (
        "Your request is still waiting for our team's approval.",
        "Tu solicitud sigue pendiente de la aprobación del equipo.",
    ),
    "refused": ("Sorry, our team couldn't approve that.", "Lo siento, el equipo no pudo aprobarlo."),
    "failure": ("Sorry, something went wrong on our side.", "Lo siento, hubo un problema de nuestra parte."),
    "unverified": (
        "I can't do that without being sure who you are.",
        "No puedo hacerlo sin comprobar quién eres.",
    ),
    "unknown_outcome": ("I couldn't tell whether that went through.", "No pude comprobar si se completó."),
    "gave_up": ("Sorry, I'm not getting this right.", "Lo siento, no logro entenderte."),
    "paused": ("Thanks for your message.", "Gracias por tu mensaje."),
    "handoff": (
        "I've passed this to our team, and a person will reply here.",
        "Ya avisé al equipo y una persona te responderá por aquí.",
    ),
    "handoff_closed": (
        "I've passed this to our team. We're closed now, so a person will reply from {{ opens }}.",
        "Ya avisé al equipo. Ahora está cerrado; una persona te responderá a partir del {{ opens }}.",
    ),
    "handoff_call": ("Let me get a person for you.", "Te paso con una persona."),
    "call_option": ("For {{ label }}, press {{ number }}.", "Para {{ label }}, marca {{ number }}."),
    "call_silence": ("Sorry, I didn't hear anything.", "Perdón, no escuché nada."),
    "call_gone": (
        "I still can't hear you, so I'll let you go. Please call again any time. Goodbye.",
        "Sigo sin oírte, así que me despido. Llama cuando quieras. Adiós.",
    ),
    "call_wait": ("One moment, please.", "Un momento, por favor."),
    "call_goodbye": ("Thanks for calling. Goodbye.", "Gracias por llamar. Adiós."),
    "call_unanswered": ("Sorry, nobody can take your call just now.", "Lo siento, ahora no podemos atenderte."),
    "call_texted": ("We're sending you a text, so you can carry on there.", "Te enviamos un SMS para seguir por ahí."),
    "call_voicemail": (
        "You can leave a message and your number after the tone, and we'll get back to you.",
        "Puedes dejar un mensaje y tu número después de la señal, y te responderemos.",
    ),
    "missed_call": (
        "This is {{ business.name }}. Sorry we missed your call.",
        "Somos {{ business.name }}. Sentimos no haber podido atender tu llamada.",
    ),
    "taken_back": (
        "Sorry, nobody from our team has been able to reply yet. I can help in the meantime.",
        "Lo siento, nadie del equipo ha podido responder todavía. Mientras tanto puedo ayudarte yo.",
    ),
    "nudge": ("Are you still there?", "¿Sigues ahí?"),
    "code_sent": (
        "If that matches our records, we've emailed you a code. What is it?",
        "Si coincide con nuestros datos, te enviamos un código por correo. ¿Cuál es?",
    ),
    "code_wrong": ("That code isn't right.", "Ese código no es correcto."),
    "code_expired": ("That code has expired.", "Ese código ya venció."),
    "code_failed": ("I couldn't confirm who you are.", "No pude confirmar tu identidad."),
    "code_email": (
        "Your {{ business.name }} code is {{ code }}. If you didn't ask for it, ignore this email.",
        "Tu código de {{ business.name }} es {{ code }}. Si no lo pediste, ignora este correo.",
    ),
}

PHRASES = {name: Text({"en": english, "es": spanish}) for name, (english, spanish) in _TEXTS.items()}
