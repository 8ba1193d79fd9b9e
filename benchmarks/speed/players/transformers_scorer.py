"""Every option's score, in batches of 16 over copies of a cached prompt."""

import copy

import torch
import transformers
from play import SETTINGS, play

torch.set_grad_enabled(False)
tokenizer = transformers.AutoTokenizer.from_pretrained(SETTINGS.model)
model = transformers.AutoModelForCausalLM.from_pretrained(SETTINGS.model, dtype=torch.float32)
prompt = model(**tokenizer(SETTINGS.prefix, return_tensors="pt"), use_cache=True, logits_to_keep=1).cache


def best(question: dict) -> int:
    request, options = tokenizer(question["request"], return_tensors="pt").input_ids, question["options"]
    asked, scores = model(request, cache=copy.deepcopy(prompt), logits_to_keep=1), []
    for start in range(0, len(options), 16):
        batch = tokenizer(options[start : start + 16], padding=True, padding_side="right", return_tensors="pt")
        cache = copy.deepcopy(asked.cache)
        cache.batch_repeat_interleave(len(batch.input_ids))
        later = model(batch.input_ids[:, :-1], cache=cache).logits
        following = torch.cat([asked.logits.expand(len(later), -1, -1), later], dim=1).log_softmax(-1)
        scores.append((following.gather(2, batch.input_ids[..., None])[..., 0] * batch.attention_mask).sum(1))
    return int(torch.cat(scores).argmax())


play(best)
