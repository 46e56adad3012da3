"""The English and Spanish words that the parsers know, in lower case, without accents or apostrophes."""
