import { hostEnvironment } from '../rules/host-environment.ts';
import type { Rule } from './rule.ts';

export const RULES: readonly Rule[] = [hostEnvironment];
