"""`python -m workbench` is the `ringside` command."""

from workbench.cli.main import main

main()
