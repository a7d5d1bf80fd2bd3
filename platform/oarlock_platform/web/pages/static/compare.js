import { updateBoard } from "./board.js";
import { keepUpdating } from "./live.js";

keepUpdating(updateBoard);
