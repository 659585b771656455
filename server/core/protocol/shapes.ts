// oxlint-disable no-deprecated -- servers of the earlier revisions still use these features
import * as mcp from '@modelcontextprotocol/core';
import type { z } from 'zod';

/** The SDK's own schemas, which are what real clients enforce. They are the same for every revision. */
export const PARAMS_SHAPES = new Map<string | undefined, z.ZodType>([
  ['initialize', mcp.InitializeRequestParamsSchema],
  ['tools/call', mcp.CallToolRequestParamsSchema],
  ['prompts/get', mcp.GetPromptRequestParamsSchema],
  ['resources/read', mcp.ReadResourceRequestParamsSchema],
  ['resources/subscribe', mcp.SubscribeRequestParamsSchema],
  ['resources/unsubscribe', mcp.UnsubscribeRequestParamsSchema],
  ['tools/list', mcp.PaginatedRequestParamsSchema],
  ['prompts/list', mcp.PaginatedRequestParamsSchema],
  ['resources/list', mcp.PaginatedRequestParamsSchema],
  ['resources/templates/list', mcp.PaginatedRequestParamsSchema],
  ['completion/complete', mcp.CompleteRequestParamsSchema],
  ['logging/setLevel', mcp.SetLevelRequestParamsSchema],
  ['sampling/createMessage', mcp.CreateMessageRequestParamsSchema],
  ['elicitation/create', mcp.ElicitRequestParamsSchema],
  ['notifications/message', mcp.LoggingMessageNotificationParamsSchema],
  ['notifications/progress', mcp.ProgressNotificationParamsSchema],
  ['notifications/cancelled', mcp.CancelledNotificationParamsSchema],
  ['notifications/resources/updated', mcp.ResourceUpdatedNotificationParamsSchema],
]);

export const RESULT_SHAPES = new Map<string | undefined, z.ZodType>([
  ['initialize', mcp.InitializeResultSchema],
  ['server/discover', mcp.DiscoverResultSchema],
  ['ping', mcp.EmptyResultSchema],
  ['tools/list', mcp.ListToolsResultSchema],
  ['tools/call', mcp.CallToolResultSchema],
  ['prompts/list', mcp.ListPromptsResultSchema],
  ['prompts/get', mcp.GetPromptResultSchema],
  ['resources/list', mcp.ListResourcesResultSchema],
  ['resources/templates/list', mcp.ListResourceTemplatesResultSchema],
  ['resources/read', mcp.ReadResourceResultSchema],
  ['completion/complete', mcp.CompleteResultSchema],
  ['roots/list', mcp.ListRootsResultSchema],
  ['sampling/createMessage', mcp.CreateMessageResultWithToolsSchema],
  ['elicitation/create', mcp.ElicitResultSchema],
]);
