"""A coding agent for RunLens's `agentscope` provider. Use it as it is, or copy it and change the agent.

Its packages are in requirements.txt.
"""

import asyncio
import hmac
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from agentscope.agent import ReActAgent
from agentscope.formatter import OpenAIChatFormatter
from agentscope.message import TextBlock
from agentscope.model import OpenAIChatModel
from agentscope.pipeline import stream_printing_messages
from agentscope.session import JSONSession
from agentscope.tool import Toolkit, ToolResponse, insert_text_file, view_text_file, write_text_file
from agentscope_runtime.engine import AgentApp
from fastapi.responses import PlainTextResponse

# Taken out of the environment, which commands inherit.
TOKEN = os.environ.pop("RUNLENS_SERVICE_TOKEN")
MODEL_KEY = os.environ.pop("RUNLENS_MODEL_KEY")
OUTPUT_BYTES = 30_000

app = AgentApp(app_name="RunLens")
sessions = JSONSession(save_dir=str(Path.home() / "agentscope-sessions"))


@app.middleware("http")
async def only_runlens(request, call_next):
    """Every program and web page on the machine can reach the port."""
    if hmac.compare_digest(request.headers.get("authorization", "").encode(), f"Bearer {TOKEN}".encode()):
        return await call_next(request)
    return PlainTextResponse("Wrong token.", status_code=401)


# AgentScope's tool of this name hangs on long output, and fails on any that is not UTF-8.
async def execute_shell_command(command: str, timeout: int = 300) -> ToolResponse:
    """Run a shell command in the repository. Returns its exit code and the end of its output.

    Args:
        command (`str`): The command.
        timeout (`int`): The seconds after which it is stopped.
    """
    with tempfile.TemporaryFile() as output:
        process = await asyncio.create_subprocess_shell(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
        try:
            code = await asyncio.wait_for(process.wait(), timeout)
        except asyncio.TimeoutError:
            os.killpg(process.pid, 9)
            code = "timeout"
        output.seek(max(0, output.seek(0, os.SEEK_END) - OUTPUT_BYTES))
        text = output.read(OUTPUT_BYTES).decode(errors="replace")
    return ToolResponse([TextBlock(type="text", text=f"<returncode>{code}</returncode><stdout>{text}</stdout>")])


@app.query(framework="agentscope")
async def take_turn(self, msgs, request=None, **kwargs):
    toolkit = Toolkit()
    for tool in (execute_shell_command, view_text_file, write_text_file, insert_text_file):
        toolkit.register_tool_function(tool)
    agent = ReActAgent(
        name="Engineer",
        sys_prompt=f"You are a coding agent. The repository is your working directory, {Path.cwd()}.",
        model=OpenAIChatModel(
            os.environ["RUNLENS_MODEL"],
            api_key=MODEL_KEY,
            stream_tool_parsing=False,
            client_kwargs={"base_url": os.environ["RUNLENS_MODEL_URL"]},
        ),
        formatter=OpenAIChatFormatter(),
        toolkit=toolkit,
        max_iters=sys.maxsize,  # The run's own limits stop it.
    )
    agent.set_console_output_enabled(False)

    await sessions.load_session_state(request.session_id, agent=agent)
    async for message, is_last in stream_printing_messages([agent], agent(msgs)):
        yield message, is_last
    await sessions.save_session_state(request.session_id, agent=agent)


app.run(host="127.0.0.1", port=int(os.environ["RUNLENS_SERVICE_PORT"]))
