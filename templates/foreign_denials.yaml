# Words that deny a finding in languages the rules do not know, and that no known language uses.
# The rules would read such a report's denials as findings, so it is listed as failed.
[geen, niet, zonder, nessun, nessuna, senza, não, ausência, ausencia, ingen, inga, uten, uden, utan, brak, bez, nincs, yoktur]
