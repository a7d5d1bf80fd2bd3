import { updateBoard } from "./board.js";
import { keepUpdating } from "./live.js";
import { updateLog } from "./log.js";

keepUpdating(async () => (await Promise.all([updateBoard(), updateLog()]))[0]);
