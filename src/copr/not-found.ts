import { Fault } from "../net/fault.ts";

export class NotFound extends Fault {}
