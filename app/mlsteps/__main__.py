from mlsteps.cli import main

main()
