#include <cmath>
#include <random>

#include "common/embedding/model.hpp"
#include "common/io/environment.hpp"
#include "tests/support/catch.hpp"

using namespace priorfix;
using embedding::TokenIds;

TEST_CASE("WordPiece takes the longest pieces, and gives up on a whole word") {
    const embedding::WordPiece tokenizer(R"({
        "added_tokens": [{"id": 2, "content": "[SEP]"}], "normalizer": {"type": "BertNormalizer", "lowercase": true},
        "model": {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 9,
                  "vocab": {"[UNK]": 0, "[CLS]": 1, "ca": 3, "cafe": 4, "##s": 5, "+": 6, "中": 7}}})");
    CHECK(tokenizer.tokenize("CAFÉS\tca+中中", 20) == TokenIds{1, 4, 5, 3, 6, 7, 7, 2});
    CHECK(tokenizer.tokenize("cafex cassssssss ca[SEP]ca", 20) == TokenIds{1, 0, 0, 3, 2, 3, 2});
    CHECK(tokenizer.tokenize("ca ca ca ca", 4) == TokenIds{1, 3, 3, 2});
    CHECK(tokenizer.tokenize("", 4) == TokenIds{1, 2});
}

// test_embed.py runs this once it has the model. The ids are those that Hugging Face's `tokenizers` gives.
TEST_CASE("The default model's token ids", "[.][real_model]") {
    const embedding::WordPiece tokenizer(
        std::string(embedding::ModelFiles(environment("PRIORFIX_TEST_MODEL")).tokenizer.bytes()));
    CHECK(tokenizer.tokenize("Größe café naïve İstanbul ΟΔΟΣ", 99) ==
          TokenIds{101, 24665, 2080, 17499, 7668, 15743, 9960, 1169, 29722, 29730, 29733, 102});
    CHECK(tokenizer.tokenize("模型加载失败：显存不足 メモリ 한국어", 99) ==
          TokenIds{101,  100,   100,   1779, 100,   100,   100,   1993,  100,   100,   1744,  100,
                   1726, 30253, 30258, 1469, 30006, 30021, 29991, 30014, 30020, 29999, 30008, 102});
    CHECK(tokenizer.tokenize("x[MASK]y [CLS] [cls] torch.nn.Conv2d(3,64)", 99) ==
          TokenIds{101,  1060, 103,  1061, 101,  1031, 18856, 2015, 1033, 12723, 1012, 1050,
                   2078, 1012, 9530, 2615, 2475, 2094, 1006,  1017, 1010, 4185,  1007, 102});
    CHECK(tokenizer.tokenize("zero\u200bwidth\u00a0space 😀 " + std::string(101, 'a'), 99) ==
          TokenIds{101, 5717, 9148, 11927, 2232, 2686, 100, 100, 102});
}

TEST_CASE("One byte for each dimension keeps the cosine, and a sketch tells near from far") {
    std::mt19937 generator(1);
    std::normal_distribution<float> normal;
    for (const std::size_t dimensions : {100U, 384U}) {
        std::vector<float> first(dimensions);
        std::vector<float> near(dimensions);
        std::vector<float> far(dimensions);
        float product = 0;
        float first_squared = 0;
        float near_squared = 0;
        for (std::size_t at = 0; at < dimensions; ++at) {
            first[at] = normal(generator);
            far[at] = normal(generator);
            near[at] = first[at] + far[at] / 2;
            product += first[at] * near[at];
            first_squared += first[at] * first[at];
            near_squared += near[at] * near[at];
        }
        const embedding::Vector one(first);
        CHECK(std::abs(cosine(one, embedding::Vector(near)) - product / std::sqrt(first_squared * near_squared)) <
              0.005);
        const auto distances = embedding::sketch_distances(
            sketch_of(one), sketch_of(one) + sketch_of(embedding::Vector(near)) + sketch_of(embedding::Vector(far)));
        CHECK(distances[0] == 0);
        CHECK(distances[1] < distances[2]);
    }
}

TEST_CASE("A gist is one line without web addresses") {
    CHECK(embedding::gist_of(" See\n\nhttps://a.example/x  for it ") == "See for it");
}
