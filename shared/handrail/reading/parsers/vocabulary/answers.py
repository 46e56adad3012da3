"""The ways to agree, to refuse and to do neither."""

from handrail.reading.parsers.words import listed

YES = listed("""
    yes yeah yea yeh yep yup yap ya yah yas yess ye aye yessir affirmative si sip simon afirmativo
    no_problem no_prob no_worries why_not no_doubt dont_mind do_not_mind por_que_no como_no no_hay_problema uh_huh mhm
""")
NO = listed("no nope nah naw nay noo nop nel negative negativo nunca jamas never no_way hell_no")
# These agree, unless a negation comes first in the clause.
ASSENT = listed("""
    ok okay okey oki okie kk k alright alrighty all_right sure surely certainly definitely absolutely totally exactly
    indeed of_course obviously correct right true accurate valid fine good great perfect awesome excellent brilliant
    wonderful lovely fantastic cool nice ideal super agree agreed accept accepted acceptable approve approved confirm
    confirmed proceed go_ahead go_for_it go_on do_it do_that please_do lets_go lets_do_it deal works will_work would_work
    will_do suits you_bet you_got_it by_all_means thats_it that_is_it spot_on think_so guess_so believe_so suppose_so
    love_to love_that like_that sounds_like_a_plan roger
    vale dale claro bueno bien listo correcto exacto cierto verdad perfecto genial excelente de_acuerdo por_supuesto
    desde_luego adelante confirmo acepto hazlo va sale orale obvio
""")
# These refuse, unless a negation comes first in the clause.
DISSENT = listed("""
    wrong false incorrect untrue inaccurate invalid mistaken disagree decline refuse reject deny ill_pass
    maybe_later another_time forget_it im_good incorrecto falso equivocado para_nada
""")
NEGATIONS = listed("not dont doesnt isnt wont wouldnt cant cannot aint didnt wasnt arent shouldnt tampoco")
DOUBT = listed("""
    maybe perhaps possibly might depends unsure uncertain undecided idk dunno no_idea no_clue not_sure not_certain
    not_really_sure not_quite_sure not_too_sure not_so_sure dont_know do_not_know let_me_think
    quiza quizas tal_vez a_lo_mejor depende no_se no_lo_se ni_idea no_estoy_seguro no_estoy_segura no_entiendo no_entendi
""")
# A negation before one of these is about the conversation, not an answer.
ABOUT_THE_TALK = listed("know understand tell say remember recall hear catch get follow decide decided care idea clue")
# What may stand beside a plain answer without adding to it.
COURTESY = listed("""
    please pls plz thanks thank thx ty you very much so sir maam madam oh ah um uh hmm well sorry now then
    that thats this it its is was be would will sounds sound looks seems all just really quite pretty i im id we
    think guess believe for me to with youre are at the moment yet right time today need do want lets by a
    gracias muchas por favor pues eso es esta asi me parece todo muy que creo senor ahora
""")
QUESTION_OPENERS = listed("""
    what whats when where wheres which who why how hows is are do does did can could would will may should
    que cuando donde cual quien cuanto como puedo puede puedes
""")
YES_EMOJI = "👍👌✅✔☑🆗💯🙌"
NO_EMOJI = "👎❌✖🚫🙅⛔"
