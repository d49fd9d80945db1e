path: |
  .zenrei-bin
  .zenrei-cache
  public
key: zenrei-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
