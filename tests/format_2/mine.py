def wrong_columns(board, goal):
    away = [cell - goal.index(tile) for cell, tile in enumerate(board) if tile]
    return sum(cells % board.cols != 0 for cells in away)
