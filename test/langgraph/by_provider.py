"""Runs repair.py with OpenAI's client against the stand-in of provider.ts, and prints what came of it."""

import json
import sys

from fakes import APPROVE, Equipped, requests_in
from langchain_openai import ChatOpenAI

model = ChatOpenAI(model="stand-in", api_key="none", max_retries=0, base_url=sys.argv[1])
it = Equipped(False, "repair", model, ["web.search"])
asked = requests_in(it.run())
# The rest of the run goes through the async client.
it.is_async = True
state = it.decide(APPROVE, APPROVE)
print(json.dumps({"asked": len(asked), "ran": len(it.ran), "state": state}))
