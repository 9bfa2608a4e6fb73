from oddsbox.cli.main import main

main()
