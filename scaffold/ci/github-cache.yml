path: |
  .zenrei-bin
  .zenrei-cache
key: zenrei-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
