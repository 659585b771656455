export const OTHER_WAYS_TO_LOG =
  'stderr is free for logs, and most hosts keep it in a log file. You can also log to a file of your own, or declare ' +
  'the `logging` capability and send `notifications/message`.';

export const FORGOTTEN_STEPS =
  'After the change, rebuild if the server has a build step, then quit the host fully and start it again. Closing ' +
  'its window often leaves the old server running.';
