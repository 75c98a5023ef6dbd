from basketsql.cli import main

main()
