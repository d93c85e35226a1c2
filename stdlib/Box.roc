module []
