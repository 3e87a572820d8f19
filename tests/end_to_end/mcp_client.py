"""Calls tools through the protocol's official client, and prints the replies. It runs in that client's own Python."""
import asyncio
import json
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main(program, calls):
    server = StdioServerParameters(command=program, args=["mcp"], env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
        replies = [await session.call_tool(name, arguments) for name, arguments in json.loads(calls)]
    print(json.dumps({"read_only": {tool.name: tool.annotations.readOnlyHint for tool in tools},
                      "replies": [[reply.isError, reply.content[0].text] for reply in replies]}))


asyncio.run(main(*sys.argv[1:]))
