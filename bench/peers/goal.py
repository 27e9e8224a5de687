"""Gives browser-use one goal: goal.py BROWSER VIEWPORT MODEL_URL PAGE_URL GOAL default|tuned"""

import asyncio
import sys

from browser_use import Agent, Browser, ChatOpenAI


async def pursue(program: str, viewport: str, model_url: str, page_url: str, goal: str, manner: str) -> bool:
    width, height = map(int, viewport.split("x"))
    tuned = manner == "tuned"
    no_pauses = {
        "minimum_wait_page_load_time": 0,
        "wait_for_network_idle_page_load_time": 0,
        "wait_between_actions": 0,
        "highlight_elements": False,
    }
    browser = Browser(
        executable_path=program,
        headless=True,
        chromium_sandbox=False,
        enable_default_extensions=False,
        viewport={"width": width, "height": height},
        # Its blank page would fetch a logo from its makers.
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        **(no_pauses if tuned else {}),
    )
    agent = Agent(
        task=goal,
        llm=ChatOpenAI(model="scripted", base_url=model_url, api_key="none"),
        browser=browser,
        initial_actions=[{"navigate": {"url": page_url, "new_tab": False}}],
        flash_mode=tuned,
        use_vision=not tuned,
        use_judge=not tuned,
    )
    history = await agent.run(max_steps=10)
    return bool(history.is_successful())


sys.exit(0 if asyncio.run(pursue(*sys.argv[1:])) else 1)
