export type Board = ReadonlyArray<ArrayLike<number>>;
export type Direction = "left" | "right" | "up" | "down";
export type Answer = {
    /**
     * The largest tile that was found.
     */
    tile: number;
    /**
     * These make the tile.
     */
    moves: Direction[];
    /**
     * The tile is the answer.
     */
    exact: boolean;
    /**
     * No shorter line makes the tile.
     */
    shortest: boolean;
    /**
     * The answer is proven to be no larger.
     */
    upper_bound: number;
};
/**
 * N rows of N cells, as arrays or typed arrays. A cell is 0 if it is empty, and otherwise a power of two.
 * @typedef {ReadonlyArray<ArrayLike<number>>} Board
 */
/** @typedef {"left" | "right" | "up" | "down"} Direction */
/**
 * What a search found. It is true even if the search ran out of time.
 * @typedef {object} Answer
 * @property {number} tile The largest tile that was found.
 * @property {Direction[]} moves These make the tile.
 * @property {boolean} exact The tile is the answer.
 * @property {boolean} shortest No shorter line makes the tile.
 * @property {number} upper_bound The answer is proven to be no larger.
 */
/** The command max2048 is missing, or ended before it had answered. Bad input is a RangeError or a TypeError. */
export declare class SolverError extends Error {
    name: string;
}
/**
 * Gives the largest tile that at most `depth` moves can make.
 * @param {Board} board
 * @param {number} [depth]
 * @param {never} [nothing] It shows a call by `boards.map(solve)`, which is refused.
 * @returns {Promise<number>}
 */
export declare function solve(board: Board, depth?: number, nothing?: never): Promise<number>;
/**
 * Gives the best tile with its moves, or what is known after `timeout` milliseconds of searching.
 * @param {Board} board
 * @param {number} [depth]
 * @param {number | null} [timeout]
 * @returns {Promise<Answer>}
 */
export declare function search(board: Board, depth?: number, timeout?: number | null): Promise<Answer>;
/**
 * Gives the first move of the shortest line to the best tile, or null if no tile is larger.
 * @param {Board} board
 * @param {number} [depth]
 * @param {never} [nothing] It shows a call by `boards.map(hint)`, which is refused.
 * @returns {Promise<Direction | null>}
 */
export declare function hint(board: Board, depth?: number, nothing?: never): Promise<Direction | null>;
/**
 * Gives a new board, with the move made.
 * @param {Board} board
 * @param {Direction} direction
 * @returns {Promise<number[][]>}
 */
export declare function move(board: Board, direction: Direction): Promise<number[][]>;
