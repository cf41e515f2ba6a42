version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  except:
    # Google's AIPs return the resource itself: GetJob and SubmitJob both give a Job.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
