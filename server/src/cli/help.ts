export const HELP = `Checks agent workflow patterns, proves how long a run can take, and compiles them.

Usage: pattern-yaml COMMAND [OPTIONS]

  validate [PATH…]     Check files, folders (default .) or - for standard input
      --fix            Apply the safe fixes
      --strict         Fail on warnings too
      --detect         Skip named files that are not patterns
      --format F       text (default), json, sarif or github

  compile FILE         Print the IR, or code for LangGraph
      --target T       ir (default), langgraph-js or langgraph-py
      --out FILE       Write it to a file

  explain FILE         Show the worst case: steps, model calls, recursion_limit
      --format F       text (default), json, or markdown for the loop contract

  simulate FILE        Show one run, step by step
      --answers A,B,…  The judges' answers in order, each ROUTE or ROUTE@SCORE
      --worst          The longest run
      --format F       text (default) or json

  graph FILE           Draw the pattern
      --format F       svg (default) or mermaid
      --out FILE       Write it to a file

  rule [CODE]          List the findings, or explain one
      --all            Print the manual of all findings

  lsp --stdio          Run the language server

  --help, --version

Exit codes: 0 fine; 1 a file has errors; 2 wrong usage, or a file cannot be read or written.
`;
