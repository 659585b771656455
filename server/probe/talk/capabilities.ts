/** What our client declares when a person is at the page to answer. A server may hide the tools that need these. */
export const ATTENDED_CAPABILITIES = {
  roots: { listChanged: true },
  elicitation: { form: {}, url: {} },
  sampling: {},
  tasks: { cancel: {}, requests: { elicitation: { create: {} }, sampling: { createMessage: {} } } },
};
