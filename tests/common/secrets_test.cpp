#include "common/text/secrets.hpp"

#include <cstdlib>

#include "tests/support/catch.hpp"

namespace priorfix {

TEST_CASE("passwords, tokens and home folders are masked", "[secrets]") {
    const auto [text, masked] = GENERATE(table<std::string, std::string>({
        {"refused (postgres://me:s3cret@db/x)", "refused (postgres://me:***@db/x)"},
        {"redis://:p@ss/w@cache:6379 is down", "redis://:***@cache:6379 is down"},
        {"https://" + std::string(20, 'x') + "@git.example/r", "https://***@git.example/r"},
        {"host=db password=hunter2 port=5", "host=db password=*** port=5"},
        {"Server=db;Pwd=hunter2;", "Server=db;Pwd=***;"},
        {"PGPASSWORD=hunter2 psql", "PGPASSWORD=*** psql"},
        {R"({"password": "two words", 'secret_key': 'abc'})", R"({"password": "***", 'secret_key': '***'})"},
        {"AWS_SECRET_ACCESS_KEY=abc/123", "AWS_SECRET_ACCESS_KEY=***"},
        {"wrong password 'hunter2' for ann", "wrong password '***' for ann"},
        {"Command '['login', '--password', 'hunter2']' failed", "Command '['login', '--password', '***']' failed"},
        {"mysql -u root -phunter2 shop", "mysql -u root -p*** shop"},
        {"curl -s -u ann:hunter2 x", "curl -s -u ann:*** x"},
        {"401 for /v1?api_key=abcd1&page=2", "401 for /v1?api_key=***&page=2"},
        {"Authorization: Basic YW5uOmh1bnRlcjI=", "Authorization: Basic ***"},
        {"sent Bearer abc.def.ghi", "sent Bearer ***"},
        {"bad credentials ghp_" + std::string(36, 'x'), "bad credentials ***"},
        {"key 0123456789abcdef0123456789abcdef was revoked", "key *** was revoked"},
        {"no file '/home/ann/data.csv'", "no file '~/data.csv'"},
        {"open file:///Users/ann/x, /root/.cache", "open file://~/x, ~/.cache"},
        {R"(C:\Users\Ann Lee\x.py and c:\\users\\ann)", R"(~\x.py and ~)"},
    }));
    CHECK(mask_secrets(text) == masked);
}

TEST_CASE("an error that only speaks of secrets stays as it is", "[secrets]") {
    const std::string text = GENERATE(
        "password authentication failed for user \"ann\"", "Access denied for user 'ann'@'db' (using password: YES)",
        "SyntaxError: Unexpected token: '<'", "KeyError: 'token'", "cannot reach http://db.example:5432/x",
        "404 for https://shop.example/users/5 and /srv/home/x", "AbstractSingletonProxyFactoryBeanDefinitionException",
        "invalid signature: expected 2 arguments", "/rootfs/etc is missing");
    CHECK(mask_secrets(text) == text);
}

TEST_CASE("a secret in the environment is masked wherever it stands", "[secrets]") {
    setenv("KILN_TOKEN", "plain words", 1);
    CHECK(mask_secrets("refused plain words twice") == "refused *** twice");
    unsetenv("KILN_TOKEN");
}

}  // namespace priorfix
