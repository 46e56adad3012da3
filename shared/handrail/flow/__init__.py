"""The flow language: schema, loader, checks and diagram.

What is written  settings/ (bot.yaml), definition, steps, shorthand, faq; schema and phones are their parts
Loading it       folders, yaml_file, validation, references and loader make a bot, or raise what errors holds
Its texts        text, sandbox, phrases, values, formats
For its author   checks/, graph, diagram, editor_schema
"""
