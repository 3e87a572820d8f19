#include "common/cli/terminal.hpp"
#include "common/stopwatch.hpp"
#include "common/store/open_shard.hpp"
#include "common/text/strings.hpp"
#include "common/text/unicode.hpp"
#include "indexer/cli/commands.hpp"
#include "indexer/embedding/model_source.hpp"
#include "indexer/embedding/vector_writer.hpp"

namespace priorfix {
namespace {

int remove_vectors(const std::string& index) {
    const auto folder = embedding::vector_folder(index);
    if (!std::filesystem::exists(folder)) {
        cli::print("The index has no vectors\n");
        return cli::exit_found;
    }
    const WriterLock lock(folder);
    std::filesystem::remove(embedding::setting_path(index));  // Without it, whatever a kill leaves is never read.
    std::filesystem::remove_all(folder);
    cli::print("Removed the vectors; questions now go by their words alone\n");
    return cli::exit_found;
}

std::string model_in_use(const std::string& index) try {
    const auto setting = embedding::Setting::of(index);
    return setting ? setting->name_or_folder() : default_model_name;
} catch (const Error& error) {
    cli::warn(std::string(error.what()) + ", so the default model is taken");
    return default_model_name;
}

int run_embed(const cli::Arguments& arguments) {
    const auto options = writer_options(arguments, IndexFolder::IfMissing::fail);
    const auto& index = options.location;
    if (arguments.has("remove") && arguments.has("model"))
        throw Error(Fault::usage, "give either --model or --remove, not both");
    require_own_folder(index);
    const bool is_current = open_shard(index).has_current_analysis();
    if (arguments.has("remove")) return remove_vectors(index);
    embedding::require_runtime();
    if (!is_current) upgrade_when_free(options, 0);

    const auto setting = obtain_model(arguments.has("model") ? arguments.text("model") : model_in_use(index));
    // A model that cannot run must not replace one that can.
    static_cast<void>(embedding::Model(setting.model_files()).embed({}));
    const Stopwatch stopwatch;
    VectorWriter writer(index, setting);
    writer.adopt_setting();
    const auto embedded = writer.embed_waiting(options.jobs);
    writer.save();
    cli::print(counted(writer.size(), "thread") + " in " +
               spell_tenths(static_cast<std::uint64_t>(stopwatch.milliseconds()) / 100) + " s: " +
               std::to_string(embedded) + " embedded, " + std::to_string(writer.size() - embedded) + " unchanged\n");
    return cli::exit_found;
}

}  // namespace

cli::Command embed_command() {
    return {
        .name = "embed",
        .summary = "let questions find threads by their meaning too",
        .description =
            "Runs a sentence model over every thread, the most useful first, so that a question also finds threads that use other words. "
            "The first run downloads the model (23 MB) from huggingface.co. An interrupted run resumes. Afterwards `add` and `sync` keep the vectors fresh.",
        .options = {{"model", "MODEL",
                     std::string(
                         "its name, or a folder with model.onnx and tokenizer.json (default: the model in use, else ") +
                         default_model_name + ')'},
                    {"remove", "", "delete the vectors, and go by words alone again"},
                    jobs_option()},
        .examples = {"priorfix-index embed", "priorfix-index embed --model models/my-encoder",
                     "priorfix-index embed --remove"},
        .run = run_embed};
}

}  // namespace priorfix
