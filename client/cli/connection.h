#ifndef TRANSECT_CLIENT_CLI_CONNECTION_H_
#define TRANSECT_CLIENT_CLI_CONNECTION_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "transect/v1/service.pb.h"

namespace transect {

// The API of transectd, with gRPC kept out of sight. The private server and a named one differ only
// in how they are found. Not thread-safe.
//
// A call that can safely be repeated is, if the server goes away: the private one is started again.
// A callback's error cancels its call and is returned.
class Connection {
 public:
  // Sends one message of a stream. It fails once the server has ended the call.
  template <typename Message>
  using Send = absl::FunctionRef<absl::Status(const Message&)>;
  // Sends all of a stream.
  template <typename Message>
  using Produce = absl::FunctionRef<absl::Status(Send<Message>)>;
  using Consume = absl::FunctionRef<absl::Status(const v1::QueryResponse&)>;

  // `server` is HOST:PORT, unix:PATH, or empty for the private server.
  static absl::StatusOr<Connection> Open(std::string server);

  Connection(Connection&&) noexcept;
  ~Connection();

  // As given to Open.
  const std::string& server() const { return server_; }

  // If `repeatable`, `produce` may be called again, and must then send the same request id.
  absl::StatusOr<v1::Job> SubmitJob(Produce<v1::SubmitJobRequest> produce, bool repeatable);

  absl::StatusOr<v1::Job> GetJob(std::string_view job);
  absl::StatusOr<v1::ListJobsResponse> ListJobs(const v1::ListJobsRequest& request);
  absl::StatusOr<v1::LossHistory> GetLossHistory(std::string_view id);

  // Reports each change until the job has ended, and returns it then. Outlasts a server's restart.
  absl::StatusOr<v1::Job> WatchJob(std::string_view job,
                                   absl::FunctionRef<void(const v1::Job&)> report);

  // `produce` runs on a thread of its own, so that reading, evaluating and writing overlap. If it
  // fails, what it has sent is still answered.
  absl::Status QueryPoints(Produce<v1::QueryPointsRequest> produce, Consume consume);
  absl::Status QueryGrid(const v1::QueryGridRequest& request, Consume consume);

 private:
  struct Channel;

  explicit Connection(std::string server);
  absl::Status Connect();
  absl::Status Handshake(const std::string& address);
  absl::Status Repeating(absl::FunctionRef<absl::Status()> call);
  template <typename Response, typename Method, typename Request>
  absl::StatusOr<Response> Unary(Method method, const Request& request);

  std::string server_;
  std::unique_ptr<Channel> channel_;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_CONNECTION_H_
