// The `transect` program: its arguments and exit codes. docs/cli.md is its manual.

#include <csignal>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <utility>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "client/cli/commands.h"
#include "client/cli/interrupt.h"
#include "client/cli/output.h"
#include "core/version.h"

namespace transect {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitBadInput = 2;
constexpr int kExitNoServer = 3;

int Finish(const absl::Status& status) {
  // Whoever closed the pipe, as `head` does, has all that they wanted.
  if (status.ok() || IsClosedPipe(status)) return EXIT_SUCCESS;
  Tell("error: ", status.message());
  if (absl::IsInvalidArgument(status) || absl::IsNotFound(status)) return kExitBadInput;
  return absl::IsUnavailable(status) ? kExitNoServer : kExitFailure;
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "transect " + std::string(Version()));
    app_.add_option("--server", server_, "HOST:PORT or unix:PATH; default: a private server")
        ->envname("TRANSECT_SERVER")
        ->type_name("ADDRESS");
    app_.fallthrough()->require_subcommand(0, 1);
    app_.get_formatter()->enable_footer_formatting(false);
    app_.footer(R"(Example:
  id=$(transect submit job.toml)
  transect query "$id" --points points.csv

TRANSECT_HOME names the private server's data folder.
Exit codes: 0 success, 1 failure, 2 bad input, 3 no server, 130 interrupted.)");
    AddSubmit();
    AddWait();
    AddList();
    AddShow();
    AddQuery();
    AddGrid();
  }

  absl::Status Run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text);
      return Print(text.str());
    } catch (const CLI::ParseError& error) {
      const std::string command = app_.get_subcommands().empty()
                                      ? "transect"
                                      : "transect " + app_.get_subcommands()[0]->get_name();
      return absl::InvalidArgumentError(error.what() + ("; see `" + command + " --help`"));
    }
    if (chosen_) return chosen_();
    std::cerr << app_.help();
    return absl::InvalidArgumentError("name a command");
  }

 private:
  // Adds a command, and returns it with the options that it will be run with.
  template <typename Options>
  std::pair<CLI::App&, Options&> Add(absl::Status (*run)(const std::string&, const Options&),
                                     const char* name, const char* summary, const char* examples) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app_.add_subcommand(name, summary)->footer(examples);
    command.callback([=, this] { chosen_ = [=, this] { return run(server_, *options); }; });
    return {command, *options};
  }

  static void AddJob(CLI::App& command, std::string& job) {
    command.add_option("JOB", job, "An id, a unique prefix of one, or a name")
        ->required()
        ->type_name("");
  }

  static void AddExtrapolate(CLI::App& command, bool& extrapolate) {
    command.add_flag("--extrapolate", extrapolate, "Answer outside the model's domain too");
  }

  void AddSubmit() {
    auto [command, options] =
        Add(Submit, "submit", "Queue a job, print its id and wait for it", R"(Examples:
  transect submit job.toml --preset quick
  transect submit passes.csv --set units=code --set domain.x=[0,1]
  transect submit mms1.csv --set normal=[1,0,0] --window 2015-10-16T13:05:40/2015-10-16T13:06:00)");
    command.add_option("FILE", options.inputs, "One job file (.toml), or data files")
        ->required()
        ->type_name("");
    command.add_option("--window", options.window, "Use only the samples between two times")
        ->type_name("START/END");
    command.add_option("--physics", options.physics, "The equations, such as euler or mhd")
        ->type_name("P");
    command.add_option("--preset", options.preset, "How hard to train, such as quick or standard")
        ->type_name("P");
    command.add_option("--set", options.assignments, "Set any key of the job file; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_flag("--no-wait", options.no_wait, "Exit once the job is queued");
  }

  void AddWait() {
    auto [command, job] = Add(Wait, "wait", "Wait for a job; exit 0 if it succeeds", R"(Example:
  id=$(transect submit job.toml --no-wait)
  transect wait "$id")");
    AddJob(command, job);
  }

  void AddList() {
    auto [command, options] = Add(List, "list", "List jobs, newest first", R"(Example:
  transect list --limit 0 --json)");
    command.add_option("--limit", options.limit, "The most jobs to list; 0 for all")
        ->capture_default_str()
        ->type_name("N");
    command.add_flag("--json", options.json, "Print a JSON array");
  }

  void AddShow() {
    auto [command, options] = Add(Show, "show", "Describe a job and its model", R"(Example:
  transect show sod --json | jq .geometry.normal)");
    AddJob(command, options.job);
    command.add_flag("--json", options.json, "Print JSON, with the loss history");
  }

  void AddQuery() {
    auto [command, options] =
        Add(Query, "query", "Print the plasma at given points, as CSV", R"(Examples:
  transect query sod --points points.csv > result.csv
  printf 't,x\n0.2,0.5\n' | transect query sod --points -)");
    AddJob(command, options.job);
    command.add_option("--points", options.points, "A table of coordinates; - for standard input")
        ->required()
        ->type_name("FILE");
    AddExtrapolate(command, options.extrapolate);
  }

  void AddGrid() {
    auto [command, options] =
        Add(Grid, "grid", "Write the plasma on a regular grid, as CSV",
            R"(An axis is A:B:N for N values from A to B, ::N for N across the domain, or one value.

Examples:
  transect grid sod --t 0.2 --x 0:1:500
  transect grid mms1 --t 2015-10-16T13:05:40:2015-10-16T13:06:00:21 --x ::200 -o grid.csv)");
    AddJob(command, options.job);
    for (const std::string& axis : GridAxisNames()) {
      command.add_option("--" + axis, options.axes[axis], "Values of " + axis + "; default ::101")
          ->type_name("A:B:N");
    }
    command.add_option("-o,--output", options.output, "Default: standard output")
        ->type_name("FILE.csv");
    AddExtrapolate(command, options.extrapolate);
  }

  CLI::App app_{"Reconstructs the plasma around spacecraft tracks.", "transect"};
  std::string server_;
  std::function<absl::Status()> chosen_;
};

}  // namespace
}  // namespace transect

int main(int argc, char** argv) {
  // A closed pipe and a file size limit are then errors of write(), which are handled there.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  transect::HandleInterrupts();
  try {
    return transect::Finish(transect::CommandLine().Run(argc, argv));
  } catch (const std::exception& error) {
    return transect::Finish(absl::InternalError(error.what()));
  }
}
