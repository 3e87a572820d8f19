"""A sentence model that only knows a few synonyms, written as ONNX by hand."""
import json
import struct

SYNONYMS = [["walrus", "pinniped"], ["hungry", "starving"], ["kettle", "boiler"], ["leaks", "drips"], ["cold"]]
SPECIAL = ["[UNK]", "[CLS]", "[SEP]"]
DIMENSIONS = 64


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    """Protocol Buffers. Each field is its number, and a whole number, a text or bytes."""
    encoded = b""
    for number, value in fields:
        value = value.encode() if isinstance(value, str) else value
        is_number = isinstance(value, int)
        encoded += varint(number << 3) + varint(value) if is_number else \
            varint(number << 3 | 2) + varint(len(value)) + value
    return encoded


def write_toy_model(folder, synonyms=SYNONYMS):
    """Each group of synonyms has a dimension of its own, and all other tokens share a little of the last one."""
    words = [(token, DIMENSIONS - 1, 0.01) for token in SPECIAL]
    words += [(word, dimension, 1) for dimension, group in enumerate(synonyms) for word in group]
    table = b"".join(struct.pack("<f", size * (at == own)) for _, own, size in words for at in range(DIMENSIONS))

    def tensor(name, element_type):
        return message((1, name), (2, message((1, message((1, element_type))))))
    graph = message((1, message((1, "table"), (1, "input_ids"), (2, "states"), (4, "Gather"))), (2, "toy"),
                    (5, message((1, len(words)), (1, DIMENSIONS), (2, 1), (8, "table"), (9, table))),
                    (11, tensor("input_ids", 7)), (12, tensor("states", 1)))
    folder.mkdir(exist_ok=True)
    (folder / "model.onnx").write_bytes(message((1, 8), (7, graph), (8, message((2, 13)))))
    (folder / "tokenizer.json").write_text(json.dumps({
        "normalizer": {"type": "BertNormalizer", "lowercase": True},
        "model": {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
                  "vocab": {word: id for id, (word, *_) in enumerate(words)}}}))
    return folder
