from letterbase.cli.main import main

main()
