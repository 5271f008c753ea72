from sheets.alone import screens
from sheets.core.screens.additions import fills

fills("sheet", "character", screens.gms_part)
