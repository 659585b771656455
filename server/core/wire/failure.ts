/** The body of every refusal and failure of the API. */
export interface ApiFailure {
  message: string;
}
