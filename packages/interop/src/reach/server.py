"""One small server on either Python framework: server.py mcp|fastmcp stdio|streamable-http|sse [port]"""

import logging
import sys

from pydantic import BaseModel

# Both log pages about the era probe and about the bad argument that they are sent on purpose.
logging.disable()

framework, transport, *rest = sys.argv[1:]
address = {"host": "127.0.0.1", "port": int(rest[0])} if rest else {}

if framework == "mcp":
    from mcp.server.fastmcp import Context, FastMCP

    server = FastMCP("mcp", **address)
    run_options = {}
else:
    from fastmcp import Context, FastMCP

    server = FastMCP("fastmcp")
    run_options = {"show_banner": False, **address}


class Person(BaseModel):
    name: str


@server.tool()
async def count(to: int, ctx: Context) -> str:
    for step in range(1, to + 1):
        await ctx.report_progress(step, to)
    return f"Counted to {to}"


@server.tool()
async def ask(ctx: Context) -> str:
    answer = await ctx.elicit("Your name?", Person)
    return f"Hello, {answer.data.name}"


@server.resource("demo://note")
def note() -> str:
    return "żółć 🙂"


@server.prompt()
def greet(language: str) -> str:
    return f"Greet me in {language}"


server.run(transport=transport, **run_options)
