import re
CLAUSE_BREAK = re.compile(r"""[.,;:!?"“”()\[\]…—–]|--| - """)
